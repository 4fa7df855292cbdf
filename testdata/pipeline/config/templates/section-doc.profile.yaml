name: short-sections
min_total_words: 60
min_purpose_words: 40
