title: Hu and Liu's opinion lexicon
access: pinned
terms: cite the authors
shareable: false
citation: Hu & Liu 2004
references:
  - author: Hu, M. and Liu, B.
    year: 2004
    title: Mining and Summarizing Customer Reviews
    booktitle: Proceedings of KDD
files:
  - name: positive-words.txt
    url: https://raw.githubusercontent.com/jeffreybreen/twitter-sentiment-analysis-tutorial-201107/08a269765a6b185d5f3dd522c876043ba9628715/data/opinion-lexicon-English/positive-words.txt
    sha256: 9f643e85bcd7eb32e680f05df3d87fdd3277d6626122b3efec94f3ee3790b596
  - name: negative-words.txt
    url: https://raw.githubusercontent.com/jeffreybreen/twitter-sentiment-analysis-tutorial-201107/08a269765a6b185d5f3dd522c876043ba9628715/data/opinion-lexicon-English/negative-words.txt
    sha256: 3ea4023739aa62bef92b6d1b4c2310735b1e7826f8a615fba6c3a83a36c1ee26
