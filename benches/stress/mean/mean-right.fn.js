a=>a.reduce((s,x)=>s+x/a.length,0)
