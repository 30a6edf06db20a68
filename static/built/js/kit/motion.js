import{P as o,Q as r}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{o as moving,r as withMotion};
