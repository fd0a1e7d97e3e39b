s=>s.replace(/(.)\1{0,8}/g,(m,c)=>c+m.length)
