"""What each hand-set value of the recommender adds."""
