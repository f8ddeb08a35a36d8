"""Users' own tables, read as people really save them: unpack, find the grid, then name and type its columns."""
