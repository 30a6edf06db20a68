import"./chunks/CHPWOIAA.js";document.getElementById("print").addEventListener("click",()=>print());
