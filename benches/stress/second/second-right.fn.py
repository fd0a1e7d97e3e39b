lambda l:sorted(l)[-2]
