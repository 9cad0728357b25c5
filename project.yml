title: "spacy_srl"
description: >-
  Fetch the corpora, then train, evaluate and package semantic role labellers.
  docs/training.md describes the workflows. Set a variable with `--vars.NAME VALUE`, after the
  project's folder: `spacy project run all . --vars.gpu_id 0 --vars.config gpu`.

# Commands have no quotation marks, which Windows would keep in the arguments. A script takes a
# variable that may hold spaces, or be empty, with `Spaced` of scripts/steps.py.
vars:
  config: "cpu"  # a file in configs/
  gpu_id: -1
  overrides: ""  # more arguments for `spacy train`, such as "--training.max_steps 100"
  data: ""  # a local folder that holds the sources in assets/sources.json; empty downloads them
  masc_trees: ""  # the folder of MASC's .mrg files
  # The pretrained models
  text: "assets/text"  # a folder of .txt files, with a paragraph on each line
  transformed: 60000  # how many sentences to make by transforming EWT's
  teachers: 3
  taught: 2000000  # how many words of the text the teachers label
  units: 1056  # the mean width that `thin` leaves to small's feed-forward layers
  # Licensed corpora
  conll05: ""
  conll09: ""
  ontonotes: ""
  # Predicted syntax
  folds: 2  # 20 in Wang et al.
  benepar_encoder: "sentence-transformers/all-MiniLM-L6-v2"
  benepar_epochs: 2
  parser: ""  # a spaCy pipeline such as en_core_web_sm; empty trains a parser on the corpus
  parser_steps: 2000
  joint_config: "joint-small"  # "paper" is the paper's size
  tagger_config: "tagger-small"  # "tagger" is the paper's size

directories: ["assets", "corpus", "training", "metrics", "packages"]

workflows:
  all: [fetch, convert, train, export, evaluate, package]
  smoke: [fetch, convert, smoke-train, smoke-package]
  bundle: [fetch, fetch-more, convert, convert-masc, convert-examples, transform, read-texts,
           choose-texts, read-treebanks, teachers, label-treebanks, lessons, large, small, heads,
           cascade, pretrained-evaluate]
  bundle-further: [fetch, fetch-more, convert, convert-masc, convert-examples, transform,
                   read-texts, choose-texts, read-treebanks, label-treebanks, legs, mixture-lessons,
                   thin, small-further, heads, cascade, pretrained-evaluate]
  conll05: [convert-conll05, train-conll05, evaluate-conll05]
  conll09: [convert-conll09, train-conll09, evaluate-conll09]
  ontonotes: [convert-ontonotes, train-ontonotes, evaluate-ontonotes]
  syntax: [fetch, convert, parse, train-syntax, assemble, evaluate-syntax]
  ablate-joint: [fetch, convert, convert-masc, parse, parse-masc, joint-cells]
  ablate-tagger: [fetch, convert, convert-masc, parse, parse-masc, tagger-cells]

commands:
  - name: fetch
    help: "Fetch EWT and PropBank, and verify their checksums"
    script:
      - >-
        python -m scripts.fetch assets UD_English-EWT propbank-release propbank-frames
        --local ${vars.data}
    deps: ["assets/sources.json"]

  - name: fetch-more
    help: "Fetch the treebanks, coreference and factuality that only the pretrained models need"
    script:
      - >-
        python -m scripts.fetch assets CRAFT gum UD_English-PUD litbank gap-coreference decomp
        --local ${vars.data}
    deps: ["assets/sources.json"]

  - name: convert
    help: "Join EWT's words, trees and propositions"
    script:
      - python -m scripts.ewt assets corpus/ewt
    deps: ["assets/sources.json"]
    outputs: ["corpus/ewt"]

  - name: train
    help: "Train the chosen config on EWT"
    script:
      - >-
        python -m spacy_srl train configs/${vars.config}.cfg --output training/${vars.config}
        --paths.train corpus/ewt/train.jsonl --paths.dev corpus/ewt/dev.jsonl
        --paths.frames assets/propbank-frames --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["configs/${vars.config}.cfg", "corpus/ewt"]
    outputs: ["training/${vars.config}/model-best"]

  - name: export
    help: "Pack the model for ONNX Runtime, and calibrate its scores on dev"
    script:
      - >-
        python -m spacy_srl export training/${vars.config}/model-best training/${vars.config}/packed
        --calibrate corpus/ewt/dev.jsonl
    deps: ["training/${vars.config}/model-best"]
    outputs: ["training/${vars.config}/packed"]

  - name: evaluate
    help: "Score the packed model on EWT test, in both settings"
    script:
      - >-
        python -m spacy_srl evaluate corpus/ewt/test.jsonl --model training/${vars.config}/packed
        --output metrics/${vars.config}.json --gpu-id=${vars.gpu_id}
    deps: ["training/${vars.config}/packed"]
    outputs: ["metrics/${vars.config}.json"]

  - name: package
    help: "Build a wheel of the packed pipeline"
    script:
      - >-
        python -m spacy package training/${vars.config}/packed packages --name srl_${vars.config}
        --meta-path configs/package.json --build wheel --force
    deps: ["training/${vars.config}/packed"]

  - name: smoke-train
    help: "Train two layers on a few hundred sentences"
    script:
      - >-
        python -m spacy_srl train configs/cpu.cfg --output training/smoke
        --paths.train corpus/ewt/train.jsonl --paths.dev corpus/ewt/dev.jsonl
        --corpora.train.limit 400 --corpora.dev.limit 100 --training.max_steps 60
        --training.eval_frequency 60 --training.optimizer.learn_rate.warmup_steps 5
        --components.joint_srl.model.tok2vec.transformer_config.num_hidden_layers 2
        --gpu-id=${vars.gpu_id}
    deps: ["configs/cpu.cfg", "corpus/ewt"]
    outputs: ["training/smoke/model-best"]

  - name: smoke-package
    help: "Pack, score and package that model"
    script:
      - python -m spacy_srl export training/smoke/model-best training/smoke/packed
      - >-
        python -m spacy_srl evaluate corpus/ewt/dev.jsonl --model training/smoke/packed
        --predicates given --output metrics/smoke.json
      - >-
        python -m spacy package training/smoke/packed packages --name srl_smoke
        --meta-path configs/package.json --build wheel --force
    deps: ["training/smoke/model-best"]
    outputs: ["metrics/smoke.json"]

  - name: transform
    help: "Rewrite EWT's training sentences as passives, clefts, headlines and the like"
    script:
      - >-
        python -m scripts.transform corpus/ewt/train.jsonl corpus/transformed.jsonl
        --sentences ${vars.transformed}
    deps: ["corpus/ewt"]
    outputs: ["corpus/transformed.jsonl"]

  - name: read-texts
    help: "Split the folder of text into sentences, less those of the held-out corpora"
    script:
      - >-
        python -m scripts.texts corpus/prose.jsonl --folder ${vars.text} --twice news headlines
        --held-out corpus/ewt/dev.jsonl corpus/ewt/test.jsonl corpus/masc.jsonl
    deps: ["corpus/ewt", "corpus/masc.jsonl"]
    outputs: ["corpus/prose.jsonl"]

  - name: choose-texts
    help: "Keep the sentences of which the shipped small model is least sure"
    script:
      - >-
        python -m scripts.doubt corpus/prose.jsonl corpus/chosen.jsonl
        --words ${vars.taught}
    deps: ["corpus/prose.jsonl"]
    outputs: ["corpus/chosen.jsonl"]

  - name: read-treebanks
    help: "Read CRAFT, GUM and PUD, and keep a tenth of each aside"
    script:
      - >-
        python -m scripts.treebanks assets corpus/treebanks --held-out corpus/ewt/dev.jsonl
        corpus/ewt/test.jsonl corpus/masc.jsonl
    deps: ["assets/sources.json", "corpus/ewt", "corpus/masc.jsonl"]
    outputs: ["corpus/treebanks"]

  - name: teachers
    help: "Train adapters over RoBERTa-large on the annotated corpora, with several seeds"
    script:
      - >-
        python -m scripts.bundle teachers training/pretrained --count ${vars.teachers}
        --train corpus/ewt/train.jsonl --examples corpus/examples.jsonl
        --transformed corpus/transformed.jsonl --frames assets/propbank-frames
        --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["corpus/ewt", "corpus/examples.jsonl", "corpus/transformed.jsonl"]

  - name: label-treebanks
    help: "Label the treebanks, with a teacher that reads their gold syntax"
    script:
      - >-
        python -m scripts.bundle label training/pretrained corpus/treebanks/craft.jsonl
        corpus/treebanks/gum.jsonl corpus/treebanks/pud.jsonl corpus/treebanks/craft-aside.jsonl
        corpus/treebanks/gum-aside.jsonl corpus/treebanks/pud-aside.jsonl --with-small
        --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["corpus/treebanks"]
    outputs: ["training/pretrained/labelled"]

  - name: lessons
    help: "Store what the teachers say of the text; without them, the shipped large model"
    script:
      - >-
        python -m scripts.bundle lessons training/pretrained corpus/chosen.jsonl
        corpus/ewt/train.jsonl corpus/examples.jsonl corpus/transformed.jsonl
        --raw corpus/ewt/train.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["corpus/chosen.jsonl", "corpus/examples.jsonl", "corpus/transformed.jsonl"]

  - name: large
    help: "Train the large model on the lessons, and pack it"
    script:
      - >-
        python -m scripts.bundle learn training/pretrained large --gold corpus/ewt/train.jsonl
        training/pretrained/labelled/craft.jsonl training/pretrained/labelled/gum.jsonl
        training/pretrained/labelled/pud.jsonl --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id}
        ${vars.overrides}
      - python -m scripts.bundle pack training/pretrained large --dev corpus/ewt/dev.jsonl
    deps: ["training/pretrained/lessons", "training/pretrained/labelled"]
    outputs: ["training/pretrained/adapters.zip"]

  - name: small
    help: "Train the small model on the lessons, and pack it"
    script:
      - >-
        python -m scripts.bundle learn training/pretrained small --gold corpus/ewt/train.jsonl
        training/pretrained/labelled/craft.jsonl training/pretrained/labelled/gum.jsonl
        training/pretrained/labelled/pud.jsonl --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id}
        ${vars.overrides}
      - python -m scripts.bundle pack training/pretrained small --dev corpus/ewt/dev.jsonl
    deps: ["training/pretrained/lessons", "training/pretrained/labelled"]
    outputs: ["training/pretrained/small/joint_srl/weights.safetensors"]

  - name: legs
    help: "Train the shipped large further, average its last legs, and pack it"
    script:
      - >-
        python -m scripts.bundle leg training/pretrained --train corpus/ewt/train.jsonl
        --mix corpus/examples.jsonl=0.15 corpus/transformed.jsonl=0.2
        training/pretrained/labelled/craft.jsonl=0.3 training/pretrained/labelled/gum.jsonl=0.3
        training/pretrained/labelled/pud.jsonl=0.1 --batch 600 --dev corpus/ewt/dev.jsonl
        --gpu-id=${vars.gpu_id} ${vars.overrides}
      - >-
        python -m scripts.bundle leg training/pretrained --train corpus/ewt/train.jsonl --pace 0.7
        --batch 600 --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
      - >-
        python -m scripts.bundle average training/pretrained --dev corpus/ewt/dev.jsonl
        --gpu-id=${vars.gpu_id}
      - python -m scripts.bundle pack training/pretrained large --dev corpus/ewt/dev.jsonl
    deps: ["training/pretrained/labelled", "corpus/examples.jsonl", "corpus/transformed.jsonl"]
    outputs: ["training/pretrained/adapters.zip"]

  - name: mixture-lessons
    help: "Store what large and small together say of the text"
    script:
      - >-
        python -m scripts.bundle lessons training/pretrained corpus/chosen.jsonl --with-small
        --batch 700 --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["corpus/chosen.jsonl", "training/pretrained/adapters.zip"]

  - name: thin
    help: "Narrow the shipped small's feed-forward layers, and mend its word vectors"
    script:
      - >-
        python -m scripts.bundle thin training/pretrained corpus/prose.jsonl corpus/ewt/train.jsonl
        --units ${vars.units} --gold corpus/ewt/train.jsonl training/pretrained/labelled/gum.jsonl
      - >-
        python -m scripts.bundle mend training/pretrained corpus/prose.jsonl corpus/ewt/train.jsonl
        --gold corpus/ewt/train.jsonl training/pretrained/labelled/gum.jsonl --batch 600
        --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["corpus/prose.jsonl", "training/pretrained/labelled"]
    outputs: ["training/pretrained/mended.pt"]

  - name: small-further
    help: "Train that small model on the lessons and the labelled corpora, and pack it"
    script:
      - >-
        python -m scripts.bundle learn training/pretrained small --batch 850 --repeat 2
        --start training/pretrained/mended.pt --gold corpus/ewt/train.jsonl corpus/ewt/train.jsonl
        corpus/transformed.jsonl training/pretrained/labelled/craft.jsonl
        training/pretrained/labelled/gum.jsonl training/pretrained/labelled/pud.jsonl
        --dev corpus/ewt/dev.jsonl --gpu-id=${vars.gpu_id} ${vars.overrides}
      - python -m scripts.bundle pack training/pretrained small --dev corpus/ewt/dev.jsonl
    deps: ["training/pretrained/lessons", "training/pretrained/mended.pt",
           "training/pretrained/labelled"]
    outputs: ["training/pretrained/small/joint_srl/weights.safetensors"]

  - name: heads
    help: "Fit the heads for facts and pronouns on the small model's final weights"
    script:
      - python -m scripts.heads.facts assets training/pretrained/small/joint_srl
      - python -m scripts.heads.pronouns assets training/pretrained/small/joint_srl
    deps: ["training/pretrained/small/joint_srl/weights.safetensors", "assets/decomp", "assets/gum",
           "assets/litbank", "assets/gap-coreference"]
    outputs: ["training/pretrained/small/joint_srl/facts.safetensors",
              "training/pretrained/small/joint_srl/pronouns.safetensors"]

  - name: cascade
    help: "Choose which sentences large reads after small, and calibrate the two together"
    script:
      - >-
        python -m scripts.cascade corpus/ewt/dev.jsonl corpus/prose.jsonl
        --small training/pretrained/small/joint_srl --large training/pretrained/adapters.zip
        --pipeline training/pretrained/cascade
    deps: ["corpus/ewt", "corpus/prose.jsonl", "training/pretrained/small",
           "training/pretrained/adapters.zip"]
    outputs: ["training/pretrained/cascade.json", "training/pretrained/cascade"]

  - name: pretrained-evaluate
    help: "Score both on EWT test and MASC"
    script:
      - >-
        python -m spacy_srl evaluate corpus/ewt/test.jsonl --model training/pretrained/small
        --output metrics/small.json
      - >-
        python -m spacy_srl evaluate corpus/masc.jsonl --model training/pretrained/small
        --predicates given --output metrics/small-masc.json
      - >-
        python -m spacy_srl evaluate corpus/ewt/test.jsonl --model training/pretrained/cascade
        --output metrics/large.json
      - >-
        python -m spacy_srl evaluate corpus/masc.jsonl --model training/pretrained/cascade
        --predicates given --output metrics/large-masc.json
    deps: ["training/pretrained/small", "training/pretrained/cascade", "corpus/masc.jsonl"]
    outputs: ["metrics/small.json", "metrics/large.json"]

  - name: convert-examples
    help: "Make a corpus of the frame files' examples, less dev and test sentences"
    script:
      - >-
        python -m scripts.examples assets/propbank-frames corpus/examples.jsonl
        --train corpus/ewt/train.jsonl
        --held-out corpus/ewt/dev.jsonl corpus/ewt/test.jsonl corpus/masc.jsonl
    deps: ["corpus/ewt", "corpus/masc.jsonl"]
    outputs: ["corpus/examples.jsonl"]

  - name: convert-masc
    help: "Give MASC's propositions their words and heads"
    script:
      - >-
        python -m scripts.masc assets/propbank-release/data/oanc/masc corpus/masc.jsonl
        --trees ${vars.masc_trees}
    outputs: ["corpus/masc.jsonl"]

  - name: benchmark
    help: "Measure speed, start-up time, scaling and memory"
    script:
      - python -m scripts.benchmark corpus/ewt/test.jsonl
    deps: ["corpus/ewt"]

  - name: convert-conll05
    help: "Convert CoNLL-2005, with the papers' splits"
    script:
      - python -m scripts.licensed conll05 corpus/conll05 --path ${vars.conll05}
    outputs: ["corpus/conll05"]

  - name: train-conll05
    help: "Train the chosen config on CoNLL-2005"
    script:
      - >-
        python -m spacy_srl train configs/${vars.config}.cfg --output training/conll05
        --paths.train corpus/conll05/train.jsonl --paths.dev corpus/conll05/dev.jsonl
        --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["configs/${vars.config}.cfg", "corpus/conll05"]
    outputs: ["training/conll05/model-best"]

  - name: evaluate-conll05
    help: "Score it on CoNLL-2005's test sets, WSJ and Brown"
    script:
      - >-
        python -m spacy_srl evaluate corpus/conll05/test.jsonl --model training/conll05/model-best
        --output metrics/conll05-test.json --gpu-id=${vars.gpu_id}
      - >-
        python -m spacy_srl evaluate corpus/conll05/brown.jsonl --model training/conll05/model-best
        --output metrics/conll05-brown.json --gpu-id=${vars.gpu_id}
    deps: ["training/conll05/model-best"]
    outputs: ["metrics/conll05-test.json", "metrics/conll05-brown.json"]

  - name: convert-conll09
    help: "Convert CoNLL-2009, with the papers' splits"
    script:
      - python -m scripts.licensed conll09 corpus/conll09 --path ${vars.conll09}
    outputs: ["corpus/conll09"]

  - name: train-conll09
    help: "Train the chosen config on CoNLL-2009"
    script:
      - >-
        python -m spacy_srl train configs/${vars.config}.cfg --output training/conll09
        --paths.train corpus/conll09/train.jsonl --paths.dev corpus/conll09/dev.jsonl
        --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["configs/${vars.config}.cfg", "corpus/conll09"]
    outputs: ["training/conll09/model-best"]

  - name: evaluate-conll09
    help: "Score it on CoNLL-2009's test sets, WSJ and Brown"
    script:
      - >-
        python -m spacy_srl evaluate corpus/conll09/test.jsonl --model training/conll09/model-best
        --output metrics/conll09-test.json --gpu-id=${vars.gpu_id}
        --predictions metrics/conll09-test.jsonl
      - >-
        python -m spacy_srl score corpus/conll09/test.jsonl metrics/conll09-test.jsonl
        --metric conll09
      - >-
        python -m spacy_srl evaluate corpus/conll09/brown.jsonl --model training/conll09/model-best
        --output metrics/conll09-brown.json --gpu-id=${vars.gpu_id}
        --predictions metrics/conll09-brown.jsonl
      - >-
        python -m spacy_srl score corpus/conll09/brown.jsonl metrics/conll09-brown.jsonl
        --metric conll09
    deps: ["training/conll09/model-best"]
    outputs: ["metrics/conll09-test.json", "metrics/conll09-brown.json"]

  - name: convert-ontonotes
    help: "Convert OntoNotes, with the papers' splits"
    script:
      - python -m scripts.licensed ontonotes corpus/ontonotes --path ${vars.ontonotes}
    outputs: ["corpus/ontonotes"]

  - name: train-ontonotes
    help: "Train the chosen config on OntoNotes"
    script:
      - >-
        python -m spacy_srl train configs/${vars.config}.cfg --output training/ontonotes
        --paths.train corpus/ontonotes/train.jsonl --paths.dev corpus/ontonotes/dev.jsonl
        --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["configs/${vars.config}.cfg", "corpus/ontonotes"]
    outputs: ["training/ontonotes/model-best"]

  - name: evaluate-ontonotes
    help: "Score it on OntoNotes's test set"
    script:
      - >-
        python -m spacy_srl evaluate corpus/ontonotes/test.jsonl
        --model training/ontonotes/model-best --output metrics/ontonotes-test.json
        --gpu-id=${vars.gpu_id}
    deps: ["training/ontonotes/model-best"]
    outputs: ["metrics/ontonotes-test.json"]

  - name: parse
    help: "Train benepar and spaCy's parser, jackknife EWT, and report their accuracy"
    script:
      - >-
        python -m scripts.jackknife corpus/ewt/train.jsonl corpus/ewt/dev.jsonl corpus/ewt/test.jsonl
        --output training/syntax --folds ${vars.folds} --encoder ${vars.benepar_encoder}
        --epochs ${vars.benepar_epochs} --parser ${vars.parser} --parser-steps ${vars.parser_steps}
        --gpu-id=${vars.gpu_id}
    deps: ["corpus/ewt"]
    outputs: ["training/syntax/train.jsonl", "training/syntax/pipeline"]

  - name: parse-masc
    help: "Parse MASC with the same parsers"
    script:
      - >-
        python -m scripts.jackknife corpus/ewt/train.jsonl corpus/masc.jsonl
        --output training/syntax --folds ${vars.folds} --encoder ${vars.benepar_encoder}
        --epochs ${vars.benepar_epochs} --parser ${vars.parser} --parser-steps ${vars.parser_steps}
        --gpu-id=${vars.gpu_id}
    deps: ["corpus/masc.jsonl", "training/syntax/train.jsonl"]
    outputs: ["training/syntax/masc.jsonl"]

  - name: train-syntax
    help: "Train the joint model with DSA and CSA on predicted syntax"
    script:
      - >-
        python -m spacy_srl train configs/${vars.joint_config}.cfg --output training/dsa-csa
        --paths.train corpus/ewt/train.jsonl --paths.dev corpus/ewt/dev.jsonl
        --paths.frames assets/propbank-frames --paths.cache training/vectors.sqlite
        --corpora.train.syntax training/syntax/train.jsonl
        --corpora.dev.syntax training/syntax/dev.jsonl --components.joint_srl.model.dsa true
        --components.joint_srl.model.csa true --gpu-id=${vars.gpu_id} ${vars.overrides}
    deps: ["configs/${vars.joint_config}.cfg", "training/syntax/train.jsonl"]
    outputs: ["training/dsa-csa/model-best"]

  - name: assemble
    help: "Save spaCy's parser, benepar and that model as one pipeline"
    script:
      - >-
        python -m scripts.assemble training/syntax/pipeline training/dsa-csa/model-best training/with-syntax
    deps: ["training/syntax/pipeline", "training/dsa-csa/model-best"]
    outputs: ["training/with-syntax"]

  - name: evaluate-syntax
    help: "Score that pipeline on EWT test, with its own parses"
    script:
      - >-
        python -m spacy_srl evaluate corpus/ewt/test.jsonl --model training/with-syntax
        --output metrics/with-syntax.json --gpu-id=${vars.gpu_id}
    deps: ["training/with-syntax", "corpus/ewt"]
    outputs: ["metrics/with-syntax.json"]

  - name: joint-cells
    help: "Run the cells of Li et al.'s ablation that are not done, and write its table"
    script:
      - >-
        python -m scripts.ablate joint configs/${vars.joint_config}.cfg
        --syntax training/syntax --tests corpus/ewt/test.jsonl corpus/masc.jsonl
        --output training/ablate-joint --table metrics/ablate-joint.md --gpu-id=${vars.gpu_id}
        --paths.train corpus/ewt/train.jsonl --paths.dev corpus/ewt/dev.jsonl
        --paths.frames assets/propbank-frames
        --paths.cache training/vectors.sqlite ${vars.overrides}
    deps: ["training/syntax/masc.jsonl"]

  - name: tagger-cells
    help: "Run the cells of Wang et al.'s ablation that are not done, and write its table"
    script:
      - >-
        python -m scripts.ablate tagger configs/${vars.tagger_config}.cfg
        --syntax training/syntax --tests corpus/ewt/test.jsonl corpus/masc.jsonl
        --output training/ablate-tagger --table metrics/ablate-tagger.md --gpu-id=${vars.gpu_id}
        --paths.train corpus/ewt/train.jsonl --paths.dev corpus/ewt/dev.jsonl
        --paths.frames assets/propbank-frames
        --paths.cache training/vectors.sqlite ${vars.overrides}
    deps: ["training/syntax/masc.jsonl"]
