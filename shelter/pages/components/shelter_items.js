export { Items as default } from "shelter-item";
