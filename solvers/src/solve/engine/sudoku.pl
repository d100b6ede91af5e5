% Sudoku of any size as constraints over finite domains, served over the engine protocol.

:- use_module(library(apply)).
:- use_module(library(clpfd)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(readutil)).

% sudoku(+Box, ?Cells): Cells, in reading order, fill a grid whose boxes are Height-Width.
sudoku(Height-Width, Cells) :-
    Side is Height * Width,
    Cells ins 1..Side,
    foldl(memberships(Height-Width), Cells, Memberships, 0, _),
    append(Memberships, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Named),
    pairs_values(Named, Houses),
    maplist(all_distinct, Houses),
    labeling([ff], Cells).

% The cell at Index belongs to a row, a column and a box.
memberships(Height-Width, Cell, [row(R)-Cell, column(C)-Cell, box(Band, Stack)-Cell], Index, Next) :-
    Side is Height * Width,
    divmod(Index, Side, R, C),
    Band is R // Height,
    Stack is C // Width,
    Next is Index + 1.

% Answers each line of input. Failing back into repeat frees all that the last puzzle used.
serve :-
    prompt(_, ''),
    repeat,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  !
    ;   once(answer(Line)),
        flush_output,
        fail
    ).

answer(Line) :-
    split_string(Line, " x", "", [Puzzle|Size]),
    string_chars(Puzzle, Givens),
    maplist(symbol_cell, Givens, Cells),
    box(Size, Cells, Box),
    get_time(Start),
    (   sudoku(Box, Cells)
    ->  get_time(End),
        maplist(symbol_cell, Symbols, Cells),
        string_chars(Answer, Symbols)
    ;   get_time(End),
        Answer = unsolvable
    ),
    Nanoseconds is max(0, round((End - Start) * 1.0e9)),
    format("~w ~d~n", [Answer, Nanoseconds]).

% A blank is a variable, and any other symbol is its place in the alphabet.
symbol_cell(Symbol, _) :-
    Symbol == '.',
    !.
symbol_cell(Symbol, Cell) :-
    once(sub_atom('.123456789ABCDEFGHIJKLMNOP', Cell, 1, _, Symbol)).

% The boxes are those stated, or else as square as can be and never tall.
box([Rows, Columns], _, Height-Width) :-
    number_string(Height, Rows),
    number_string(Width, Columns).
box([], Cells, Height-Width) :-
    length(Cells, Area),
    Side is round(sqrt(Area)),
    between(2, Side, Width),
    Width * Width >= Side,
    divmod(Side, Width, Height, 0).
