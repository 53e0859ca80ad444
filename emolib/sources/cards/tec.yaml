title: The Twitter Emotion Corpus
access: authors
terms: research use, no redistribution
shareable: false
citation: Mohammad 2012
references:
  - author: Mohammad, S. M.
    year: 2012
    title: "#Emotional Tweets"
    booktitle: Proceedings of *SEM
homepage: http://saifmohammad.com/
files:
  - name: Jan9-2012-tweets-clean.txt
    url: http://saifmohammad.com/WebDocs/Jan9-2012-tweets-clean.txt.zip
    member: Jan9-2012-tweets-clean.txt
    min_lines: 21051
