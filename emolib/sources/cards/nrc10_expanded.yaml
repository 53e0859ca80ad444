title: The NRC-10 Expanded lexicon
access: pinned
terms: none stated
shareable: false
citation: Bravo-Marquez et al. 2016
homepage: https://github.com/felipebravom/AffectiveTweets
files:
  - name: w2v-dp-BCC-Lex.csv.gz
    url: https://raw.githubusercontent.com/felipebravom/AffectiveTweets/9069795259b65023523c3961eedeff595fae4b9a/lexicons/w2v-dp-BCC-Lex.csv.gz
    sha256: 3a436c611253d27364c5c66efafde47947c0c85cb0db7696bf60781f732446c7
