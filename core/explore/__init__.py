"""What a review log says about habits: information, repetition, careers, trends and which styles go together."""
