"""Measures how often sharkcheck names the faulty line, on the programs in programs/.

NAME.EXT is a right program, and NAME.faults.json lists its faulty versions. Each has a `name`, a
`kind`, a `board` that it fails, and one edit for each fault: `from` is text that the program has
once, and `to` replaces it. `also` may quote other lines that are as right an answer. A model
wrote the programs and their labels, without regard to what sharkcheck says of them.
"""
