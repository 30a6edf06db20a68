import"./chunks/2JXJVCRN.js";
