// The page asks only for ids that index.html has, so a look-up is never null.
interface Document {
  getElementById(elementId: string): HTMLElement;
}
