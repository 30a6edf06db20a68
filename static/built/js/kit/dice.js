import{aa as o,ba as r,ca as m}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{r as dice,o as die,m as followsDice};
