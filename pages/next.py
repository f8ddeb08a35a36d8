"""What will I drink next?"""

from pathlib import Path

import streamlit as st

st.html(Path(__file__).parent / "parts" / "next_style" / "next.css")
st.title("What will I drink next?", anchor=False)
yours, reviewers, leaderboard = st.tabs(["You", "Reviewers", "Leaderboard"], key="view", bind="query-params")

# Only the open view is imported and computed.
if yours.open:
    from pages.parts.next_style.yours import show_yours

    with yours:
        show_yours()
elif reviewers.open:
    from pages.parts.next_style.reviewers import show_reviewers

    with reviewers:
        show_reviewers()
else:
    from pages.parts.next_style.leaderboard import show_leaderboard

    with leaderboard:
        show_leaderboard()
