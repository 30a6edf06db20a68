import{da as o,ea as r,fa as m,ga as p}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{o as connect,r as hear,p as send,m as sendOnceConnected};
