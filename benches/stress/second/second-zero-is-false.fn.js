a=>a.sort((x,y)=>y-x)[1]||a[0]
