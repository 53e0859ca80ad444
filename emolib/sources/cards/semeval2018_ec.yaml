title: SemEval-2018 Task 1, E-c
access: authors
terms: research use, no redistribution
shareable: false
citation: Mohammad et al. 2018
references:
  - author: Mohammad, S. M. and Bravo-Marquez, F. and Salameh, M. and Kiritchenko, S.
    year: 2018
    title: "SemEval-2018 Task 1: Affect in Tweets"
    booktitle: Proceedings of SemEval
files:
  - name: 2018-E-c-En-train.txt
    url: https://saifmohammad.com/WebDocs/AIT-2018/AIT2018-DATA/SemEval2018-Task1-all-data.zip
    member: English/E-c/2018-E-c-En-train.txt
    min_lines: 6838
  - name: 2018-E-c-En-dev.txt
    url: https://saifmohammad.com/WebDocs/AIT-2018/AIT2018-DATA/SemEval2018-Task1-all-data.zip
    member: English/E-c/2018-E-c-En-dev.txt
    min_lines: 886
  - name: 2018-E-c-En-test-gold.txt
    url: https://saifmohammad.com/WebDocs/AIT-2018/AIT2018-DATA/SemEval2018-Task1-all-data.zip
    member: English/E-c/2018-E-c-En-test-gold.txt
    min_lines: 3259
