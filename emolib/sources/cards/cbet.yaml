title: CBET, the balanced subset of its tweets
access: pinned
terms: MIT
shareable: true
citation: Shahraki & Zaiane 2017
references:
  - author: Shahraki, A. G. and Zaïane, O. R.
    year: 2017
    title: Lexical and Learning-based Emotion Mining from Text
    booktitle: Proceedings of CICLing
files:
  - name: CBET-single-medium.txt
    url: https://raw.githubusercontent.com/chenyangh/Emotionator/c35d49cfe4328e4e576f54036897167cc32faffa/data/CBET-single-medium.txt
    sha256: 08ae938c84e9be04968e16484040198ae43ed954f25c360e427624c26815da7f
