lambda l:sorted({*l})
