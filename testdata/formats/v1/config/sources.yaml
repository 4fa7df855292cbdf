source_root: ./repos/library
