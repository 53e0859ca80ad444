variants:
  linear: Word and character TF-IDF with a linear model, the floor to beat.
