import{K as o,L as r,M as m}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{r as rowsOf,m as scoreSheet,o as signed};
