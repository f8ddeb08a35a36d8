"""What a review log says about the next review: information, repetition and diversity."""
