"""Learning the model from the training users, and scoring it on the test users. No page imports this."""
