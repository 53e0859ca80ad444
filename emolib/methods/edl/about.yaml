summary: A convolutional network that learns from distributions over emotions. Each variant makes them from the labels in another way.
references:
  - author: Zeng, X. and Chen, Q. and Chen, S. and Zuo, J.
    year: 2021
    title: Emotion Label Enhancement via Emotion Wheel and Lexicon
    journal: Mathematical Problems in Engineering
    url: https://doi.org/10.1155/2021/6695913
variants:
  onehot: The labels as they are, with no enhancement.
  given: The corpus's own distributions.
  smoothing: Each label gives an even share to all the others.
  mwle: Each label spreads to its neighbours on Plutchik's wheel.
  lle: Each label shares its weight with the emotions of the text's lexicon words.
  ewlle: The label and the text's lexicon words each spread to their neighbours on the wheel.
  ewlle_balanced: EWLLE, with less weight for the emotions that the lexicon votes for most.
  distilled: The label, mixed with the prediction of a linear model that did not train on the row.
  ready: The label, mixed with the scores of a ready model that never saw the corpus.
  ready_adapted: The label, mixed with the prediction of a head on a ready model's vectors that did not train on the row.
  "*_unmixed": The network of {}, with the enhancer's mixing undone at prediction.
  "*_tuned": As {}, with word vectors that train too.
  epsilon=*: Label smoothing, with a share of {} spread over all labels.
  lambda=*: EWLLE, with a weight of {} on the label and the rest on the lexicon words.
