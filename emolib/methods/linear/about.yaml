variants:
  linear: Word and character TF-IDF with a linear model. It is the floor that a method has to beat.
