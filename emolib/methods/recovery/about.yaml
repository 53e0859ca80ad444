summary: No model is trained. Each enhancer turns a row's true label into a distribution, which is held against the true one.
variants_of: edl
references:
  - author: Zeng, X. and Chen, Q. and Chen, S. and Zuo, J.
    year: 2021
    title: Emotion Label Enhancement via Emotion Wheel and Lexicon
    journal: Mathematical Problems in Engineering
    url: https://doi.org/10.1155/2021/6695913
