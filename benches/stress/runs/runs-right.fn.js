s=>s.replace(/(.)\1*/g,(m,c)=>c+m.length)
