title: Text, emoji and image under one softmax, for posts that are labelled by hashtag

starter:
  experiments:
    multimodal-starter:
      method: multimodal
      corpus: starter
      lexicon: none
      features: starter
      targets: none
      variants: [emoji, text_bow, caption_bow, multimodal]
      network: {recurrent: 32}

params:
  corpora:
    msed: {reader: msed, path: inputs/msed, options: {subset: true}}
    av_tweets: {reader: av_tweets, path: inputs/av_tweets, options: {min_posts: 50}, split: {folds: 5, stratify: true, dev: 0.2}}
    emoint_class: {reader: emoint, path: data/raw/emoint, options: {intensity: false}}

  features:
    multimodal-msed: &photographs
      corpus: msed
      vectors: data/raw/glove
      knowledge: data/raw/none
      build: {words: {}, fasttext: {}, emoji: {}, images: {}}
    resnet50-msed:
      <<: *photographs
      build:
        words: {}
        fasttext: {}
        emoji: {}
        images: {resnet: {name: microsoft/resnet-50, revision: 34c2154c194f829b11125337b98c8f5f9965ff19}}
    resnet101-msed:  # `emolib add` pins these two to a commit
      <<: *photographs
      build: {words: {}, fasttext: {}, emoji: {}, images: {resnet: {name: microsoft/resnet-101, revision: main}}}
    resnet152-msed:
      <<: *photographs
      build: {words: {}, fasttext: {}, emoji: {}, images: {resnet: {name: microsoft/resnet-152, revision: main}}}
    multimodal-av_tweets: &tweets
      corpus: av_tweets
      vectors: data/raw/glove
      knowledge: data/raw/emojinet
      build: {words: {}, fasttext: {}, emoji: {}}
    multimodal-emoint: {<<: *tweets, corpus: emoint_class}

  experiments:
    linear-msed: &linear {method: linear, corpus: msed, lexicon: none, features: none, targets: none, metric: macro_f1}
    linear-av_tweets: {<<: *linear, corpus: av_tweets}
    linear-emoint_class: {<<: *linear, corpus: emoint_class}

    multimodal-msed:
      <<: &multimodal {<<: *linear, method: multimodal, training: {cpu_bfloat16: true}}
      features: multimodal-msed
      seeds: [0, 1, 2]
      sweeps:
        - &vectors {vectors: [pretrained, captions]}
    # As written: a ResNet, fastText trained on the captions, and plain cross-entropy on the joint softmax.
    multimodal-msed_paper: &paper
      <<: *multimodal
      features: resnet50-msed
      seeds: [0, 1, 2]
      caption: {vectors: captions}
      network: {smoothing: 0, branch_loss: 0}
      training: {cpu_bfloat16: true, average: 0}
      sweeps:
        - {vectors: [pretrained]}
        - {of: text_attention, vectors: [pretrained]}
        - {of: text_bow, vectors: [pretrained]}
    multimodal-av_tweets:
      <<: *multimodal
      corpus: av_tweets
      features: multimodal-av_tweets
      caption: {knowledge: senses}
      sweeps:
        - {of: emoji, vectors: [captions], knowledge: [own, names, senses, definitions, processed]}
    multimodal-emoint:
      <<: *multimodal
      corpus: emoint_class
      features: multimodal-emoint
      caption: {knowledge: senses}
      sweeps:
        - *vectors
        - {length: [20, 40, 80]}
        - {knowledge: [names, senses, definitions, processed]}

    multimodal-msed_resnet101: {<<: *paper, features: resnet101-msed}
    multimodal-msed_resnet152: {<<: *paper, features: resnet152-msed}

extras: [multimodal-msed_resnet101, multimodal-msed_resnet152]

scored_on:
  msed: subset of the test set

quotes:
  - by: Illendula & Sheth 2019
    experiments: [multimodal-msed]
    figures:
      image: {macro_precision: 0.298, macro_f1: 0.297}
      text_bow: {macro_precision: 0.5657, macro_recall: 0.5582, macro_f1: 0.5450}
      text_attention: {macro_precision: 0.6133, macro_recall: 0.5972, macro_f1: 0.6025}
      multimodal: {macro_precision: 0.7379, macro_recall: 0.7025, macro_f1: 0.7198}
    differs: >-
      Only the order of the variants compares. The paper's 558,395 Instagram posts in seven classes were never published.
      Ours are stock photographs in six classes, without emoji. The paper trains a ResNet-152, and our image encoder is frozen.
  - by: Illendula & Sheth 2019
    experiments: [multimodal-av_tweets]
    figures:
      emoji: {macro_precision: 0.3481, macro_recall: 0.3082, macro_f1: 0.3283}
      text_bow: {macro_precision: 0.5657, macro_recall: 0.5582, macro_f1: 0.5450}
      text_attention: {macro_precision: 0.6133, macro_recall: 0.5972, macro_f1: 0.6025}
      caption_bow: {macro_precision: 0.6129, macro_recall: 0.5979, macro_f1: 0.6019}
      caption_attention: {macro_precision: 0.6540, macro_recall: 0.6496, macro_f1: 0.6495}
      separate_bow: {macro_precision: 0.6194, macro_recall: 0.5998, macro_f1: 0.6060}
      separate_attention: {macro_precision: 0.6471, macro_recall: 0.6153, macro_f1: 0.6234}
    differs: >-
      Only the order of the variants compares. The paper's figures are for emoji senses and fastText, on unpublished
      Instagram posts in seven even classes, 63% of them with emoji. Ours are a few thousand tweets in six uneven classes,
      with fewer emoji and no images, read with GloVe; EmojiNet's keywords stand for its sense labels.
