import{N as o,O as r}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{r as setUpSound,o as sound};
