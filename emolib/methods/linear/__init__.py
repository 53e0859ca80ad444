"""Word and character TF-IDF with a linear model: the floor that a method has to beat."""

READS = ()
