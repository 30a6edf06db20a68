import"./chunks/CHPWOIAA.js";
