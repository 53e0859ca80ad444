references:
  - author: Akhtar, M. S. and Ghosal, D. and Ekbal, A. and Bhattacharyya, P. and Kurohashi, S.
    year: 2018
    title: A Multi-task Ensemble Framework for Emotion, Sentiment and Intensity Prediction
    url: https://arxiv.org/abs/1808.01216
validation: "{}, averaged with other tasks' metrics"
variants:
  cnn: A convolutional network over word vectors.
  lstm: A two-layer LSTM over word vectors.
  gru: A two-layer GRU over word vectors.
  ensemble_deep: An MLP over the representations of the CNN, the LSTM and the GRU.
  ensemble: An MLP over the three networks' representations and hand-crafted features.
  "*_single": As {}, with a separate model for each task.
