s=>[...s].every(c=>c<")"?++d:d--,d=0)&!d
