import{q as o}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{o as COURTS};
