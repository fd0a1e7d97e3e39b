lambda l:sum(l)/len(l)
