import{N as o,O as r}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{r as setUpSound,o as sound};
