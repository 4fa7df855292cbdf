version: 1
section:
  min_total_words: 90
