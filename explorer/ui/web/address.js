// st.query_params would add a step to the browser's history for every move of a control, and Back would stall.
export default function ({ data }) {
  const show = () => history.replaceState(history.state, "", location.pathname + (data.query && `?${data.query}`))
  show()
  addEventListener("popstate", show)
  return () => removeEventListener("popstate", show)
}
