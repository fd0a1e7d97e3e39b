a=>a.sort()
