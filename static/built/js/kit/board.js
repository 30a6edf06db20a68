import{$ as r,_ as o}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{r as disc,o as grid};
