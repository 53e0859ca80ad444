title: The NRC-10 Expanded lexicon
access: pinned
terms: none stated
shareable: false
citation: Bravo-Marquez et al. 2016
references:
  - author: Bravo-Marquez, F. and Frank, E. and Mohammad, S. M. and Pfahringer, B.
    year: 2016
    title: Determining Word-Emotion Associations from Tweets by Multi-label Classification
    booktitle: Proceedings of the IEEE/WIC/ACM International Conference on Web Intelligence
homepage: https://github.com/felipebravom/AffectiveTweets
files:
  - name: w2v-dp-BCC-Lex.csv.gz
    url: https://raw.githubusercontent.com/felipebravom/AffectiveTweets/9069795259b65023523c3961eedeff595fae4b9a/lexicons/w2v-dp-BCC-Lex.csv.gz
    sha256: 3a436c611253d27364c5c66efafde47947c0c85cb0db7696bf60781f732446c7
