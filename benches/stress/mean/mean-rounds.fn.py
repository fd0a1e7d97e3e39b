lambda l:round(sum(l)/len(l),2)
