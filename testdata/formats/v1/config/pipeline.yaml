output:
  languages: [en, it]
