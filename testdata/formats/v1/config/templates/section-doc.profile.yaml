name: short-sections
min_total_words: 60
min_purpose_sentences: 3
min_purpose_words: 40
max_tldr_words: 25
require_citations: true
