title: NLPCC 2018 task 1, emotions in Chinese-English posts (without its test set)
access: pinned
terms: none stated
shareable: false
citation: Wang, Li, Wu, Sun & Zhou 2018
references:
  - author: Wang, Z. and Li, S. and Wu, F. and Sun, Q. and Zhou, G.
    year: 2018
    title: "Overview of NLPCC 2018 Shared Task 1: Emotion Detection in Code-Switching Text"
    booktitle: Natural Language Processing and Chinese Computing
homepage: http://tcci.ccf.org.cn/conference/2018/
files:
  - name: train.txt
    url: https://raw.githubusercontent.com/wuyaqiang/NLPCC_EmotionDetection/06e26253709074aa3df5bbd4bfe48480692daada/data/train.txt
    sha256: 1986712d223c97ab10e27fb173bef704f94b54d08798efbdbef3e686699d31e5
  - name: dev.txt
    url: https://raw.githubusercontent.com/wuyaqiang/NLPCC_EmotionDetection/06e26253709074aa3df5bbd4bfe48480692daada/data/dev.txt
    sha256: 45e86d141e56b08f0aae484af95d02574d1e76b06f165310928ddefa24a0a8cb
