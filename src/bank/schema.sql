CREATE TABLE origins (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE     -- a file's name, or a generate command
) STRICT;

CREATE TABLE puzzles (
    id            INTEGER PRIMARY KEY,
    puzzle        TEXT NOT NULL,  -- one line: . for a blank, 1-9, then A-P
    box           TEXT NOT NULL,  -- rows x columns, such as 3x3
    solution      TEXT NOT NULL,  -- the only one
    clues         INTEGER NOT NULL,
    ser           REAL,           -- computed by sudoku-lab; read only from another bank or its export
    source_rating REAL,           -- the file's own rating, on whatever scale it uses
    source_id     TEXT,           -- the file's own id or name
    origin        INTEGER NOT NULL REFERENCES origins,
    UNIQUE (puzzle, box)
) STRICT;
