title: The Twitter Emotion Corpus
access: authors
terms: research use, no redistribution
shareable: false
citation: Mohammad 2012
homepage: http://saifmohammad.com/
files:
  - name: Jan9-2012-tweets-clean.txt
    url: http://saifmohammad.com/WebDocs/Jan9-2012-tweets-clean.txt.zip
    member: Jan9-2012-tweets-clean.txt
    min_lines: 21051
