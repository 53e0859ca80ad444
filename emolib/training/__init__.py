"""What a method is given and gives back, and running it over folds and seeds."""
