import"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";
