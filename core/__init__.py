"""All of Next Pint's logic. Nothing here imports Streamlit or Plotly."""
