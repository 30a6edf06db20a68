import{B as o,C as r,D as m,E as p,F as t}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{t as around,p as beside,m as felt,r as figure,o as seat};
