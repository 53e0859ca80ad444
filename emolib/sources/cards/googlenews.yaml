title: word2vec GoogleNews vectors, the sample that NLTK ships
access: authors
terms: none stated
shareable: false
citation: Mikolov et al. 2013
references:
  - author: Mikolov, T. and Sutskever, I. and Chen, K. and Corrado, G. and Dean, J.
    year: 2013
    title: Distributed Representations of Words and Phrases and their Compositionality
    booktitle: Advances in Neural Information Processing Systems
homepage: https://www.nltk.org/nltk_data/
files:
  - name: pruned.word2vec.txt
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/models/word2vec_sample.zip
    member: pruned.word2vec.txt
    min_lines: 43000
