//! Lists the elements, attributes, properties and values that trikit draws, and those that never show.
//! Whatever is not here is refused. docs/drawings.md has the same list for users.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::Value::{self, *};

pub const SHAPES: &str = "path rect circle ellipse line polyline polygon";
pub const SPANS: &str = "tspan a textPath";
/// The elements that are drawn where they stand, beside the shapes.
pub const OBJECTS: &str = "svg g a switch use image text";
pub const GRADIENTS: &str = "linearGradient radialGradient";
pub const PAINTS: &str = "linearGradient radialGradient pattern";
/// The elements that make up gradients and filters.
pub const INGREDIENTS: &str = "stop feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix \
    feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting \
    feSpotLight feTurbulence";
/// The elements that show nothing where they stand. No editor runs a script.
pub const UNSEEN_ELEMENTS: &str = "defs title desc metadata style script view cursor color-profile font \
    font-face symbol marker clipPath mask filter linearGradient radialGradient pattern meshgradient \
    meshGradient mesh hatch solidcolor solidColor";

/// The attributes and properties that make no difference on paper, or that are read before the list is.
const UNSEEN: &str = "id class style href name lang version baseProfile role tabindex focusable target rel \
    title alt label download zoomAndPan contentScriptType contentStyleType externalResourcesRequired \
    requiredFeatures requiredExtensions systemLanguage crossorigin decoding filterRes kernelUnitLength input enable-background \
    color-rendering color-profile image-rendering buffered-rendering solid-color solid-opacity cursor \
    pointer-events user-select touch-action will-change transition outline box-sizing position top left \
    z-index margin padding max-width max-height min-width min-height flex vertical-align shape-margin \
    kerning text-overflow font-variant-east_asian -inkscape-font-specification -webkit-user-select \
    -moz-user-select -ms-user-select -webkit-font-smoothing -moz-osx-font-smoothing";

pub const BLEND_MODES: &str = "normal multiply screen overlay darken lighten color-dodge color-burn hard-light \
    soft-light difference exclusion hue saturation color luminosity";
const BASELINES: &str = "auto baseline alphabetic ideographic hanging mathematical central middle \
    text-before-edge text-after-edge before-edge after-edge";

/// The attributes that are not properties.
const ATTRIBUTES: [(&str, Value); 22] = [
    ("x y dx dy", Lengths("")),
    ("width height rx ry", Size("auto")),
    ("r fr markerWidth markerHeight textLength", Size("")),
    ("cx cy fx fy x1 y1 x2 y2 refX refY startOffset", Length("")),
    ("offset", Fraction),
    ("d points path result pathLength", Any),
    ("viewBox", ViewBox),
    ("preserveAspectRatio", AspectRatio),
    ("gradientTransform patternTransform", Transform),
    (
        "gradientUnits patternUnits patternContentUnits clipPathUnits maskUnits maskContentUnits filterUnits \
        primitiveUnits markerUnits",
        Words("userSpaceOnUse objectBoundingBox strokeWidth"),
    ),
    ("spreadMethod", Words("pad reflect repeat")),
    ("orient", Angle),
    ("lengthAdjust", Words("spacing spacingAndGlyphs")),
    ("side method spacing", Words("left align exact auto")),
    ("in in2", FilterInput),
    ("mode", Words(BLEND_MODES)),
    ("operator", Words("over in out atop xor lighter arithmetic erode dilate")),
    (
        "type",
        Words(
            "matrix saturate hueRotate luminanceToAlpha identity table discrete linear gamma turbulence \
            fractalNoise",
        ),
    ),
    ("edgeMode preserveAlpha stitchTiles", Words("duplicate wrap none true false noStitch")),
    ("xChannelSelector yChannelSelector", Words("R G B A")),
    ("rotate values tableValues kernelMatrix order radius stdDeviation baseFrequency", Numbers),
    (
        "k1 k2 k3 k4 slope intercept amplitude exponent divisor bias targetX targetY scale seed numOctaves \
        surfaceScale diffuseConstant specularConstant specularExponent azimuth elevation z pointsAtX pointsAtY \
        pointsAtZ limitingConeAngle",
        Number,
    ),
];

/// Where a property has its effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// On the object that has it.
    Object,
    /// On the shapes and text within the object.
    Painted,
    /// On the text within the object.
    Text,
    /// On a text or a span that has it.
    Span,
    /// On an element of one of these names that has it.
    Only(&'static str),
    /// On the elements of these names within the object.
    Within(&'static str),
}

/// The first of a property's words is its initial value. Where that is the only one, no other is drawn.
const PROPERTIES: &[(&str, Reach, Value)] = &[
    ("display", Reach::Object, Words("inline none block inline-block flex inline-flex")),
    ("opacity", Reach::Object, Fraction),
    ("transform", Reach::Object, Transform),
    ("transform-origin", Reach::Object, Origin),
    ("transform-box", Reach::Object, Words("view-box")),
    ("clip-path mask", Reach::Object, Link),
    ("filter", Reach::Object, Filter),
    ("mix-blend-mode", Reach::Object, Words(BLEND_MODES)),
    ("isolation", Reach::Object, Words("auto isolate")),
    ("overflow", Reach::Object, Words("visible hidden scroll auto")),
    ("clip", Reach::Only("svg symbol image marker pattern"), Words("auto")),
    ("vector-effect", Reach::Object, Words("none non-scaling-stroke")),
    ("-inkscape-stroke", Reach::Object, Words("none hairline")),
    ("background-color", Reach::Only("svg"), Color),
    ("mask-type", Reach::Only("mask"), Words("luminance alpha")),
    ("stop-color", Reach::Only("stop"), Color),
    ("stop-opacity", Reach::Only("stop"), Fraction),
    ("flood-color", Reach::Only("feFlood feDropShadow"), Color),
    ("flood-opacity", Reach::Only("feFlood feDropShadow"), Fraction),
    ("lighting-color", Reach::Only("feDiffuseLighting feSpecularLighting"), Color),
    ("color-interpolation", Reach::Within("linearGradient radialGradient mask"), Words("sRGB auto")),
    ("color-interpolation-filters", Reach::Within(INGREDIENTS), Words("linearRGB sRGB auto")),
    ("fill stroke", Reach::Painted, Paint),
    ("color", Reach::Painted, Color),
    ("fill-opacity stroke-opacity", Reach::Painted, Fraction),
    ("fill-rule clip-rule", Reach::Painted, Words("nonzero evenodd")),
    ("stroke-width", Reach::Painted, Size("")),
    ("stroke-dasharray", Reach::Painted, Lengths("none")),
    ("stroke-dashoffset", Reach::Painted, Length("")),
    ("stroke-linecap", Reach::Painted, Words("butt round square")),
    ("stroke-linejoin", Reach::Painted, Words("miter round bevel")),
    ("stroke-miterlimit", Reach::Painted, Number),
    ("paint-order", Reach::Painted, SomeOf("normal fill stroke markers")),
    ("visibility", Reach::Painted, Words("visible hidden collapse")),
    ("shape-rendering", Reach::Painted, Words("auto optimizeSpeed crispEdges geometricPrecision")),
    ("marker-start marker-mid marker-end", Reach::Within(SHAPES), Link),
    ("font-family", Reach::Text, Families),
    ("font-size", Reach::Text, FontSize),
    ("font-weight", Reach::Text, FontWeight),
    ("font-style", Reach::Text, Words("normal italic oblique")),
    (
        "font-stretch",
        Reach::Text,
        Words(
            "normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded \
            extra-expanded ultra-expanded",
        ),
    ),
    ("font-kerning", Reach::Text, Words("auto normal none")),
    ("font-optical-sizing", Reach::Text, Words("auto none")),
    (
        "font-variant font-variant-caps font-variant-ligatures font-variant-numeric font-variant-position \
        font-variant-east-asian font-feature-settings font-variation-settings",
        Reach::Text,
        Any,
    ),
    ("letter-spacing word-spacing line-height", Reach::Text, Length("normal")),
    ("text-anchor", Reach::Text, Words("start middle end")),
    ("text-align", Reach::Text, Words("start end left right center justify")),
    ("text-transform", Reach::Text, Words("none uppercase lowercase capitalize")),
    ("text-rendering", Reach::Text, Words("auto optimizeSpeed optimizeLegibility geometricPrecision")),
    ("text-decoration", Reach::Text, SomeOf("none underline overline line-through solid")),
    ("text-decoration-color", Reach::Text, Color),
    ("text-decoration-style", Reach::Text, Words("solid")),
    ("white-space", Reach::Text, Words("normal nowrap pre pre-wrap pre-line")),
    ("direction", Reach::Text, Words("ltr rtl")),
    ("writing-mode", Reach::Text, Words("horizontal-tb lr-tb lr rl-tb rl tb tb-rl vertical-rl vertical-lr")),
    ("dominant-baseline", Reach::Text, Words(BASELINES)),
    ("font-size-adjust text-shadow", Reach::Text, Words("none")),
    ("font-variant-alternates", Reach::Text, Words("normal")),
    ("text-indent glyph-orientation-horizontal", Reach::Text, Words("0 0px 0deg")),
    ("text-orientation glyph-orientation-vertical", Reach::Text, Words("mixed auto")),
    ("block-progression", Reach::Text, Words("tb")),
    ("alignment-baseline", Reach::Span, Words(BASELINES)),
    ("baseline-shift", Reach::Span, Length("baseline sub super")),
    ("unicode-bidi", Reach::Span, Words("normal embed isolate")),
    ("inline-size shape-padding", Reach::Span, Length("auto")),
    ("shape-inside", Reach::Span, Any),
    ("shape-subtract", Reach::Span, Words("none")),
];

impl Reach {
    pub fn is_inherited(self) -> bool {
        matches!(self, Self::Painted | Self::Text | Self::Within(_))
    }
}

/// Whether `name` is one of the words in `names`.
pub fn has(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub fn is_unseen(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| UNSEEN.split(' ').collect());
    NAMES.contains(name) || ["data-", "aria-", "on"].iter().any(|start| name.starts_with(start))
}

pub fn attribute(name: &str) -> Option<Value> {
    static BY_NAME: LazyLock<FxHashMap<&str, Value>> = LazyLock::new(|| {
        ATTRIBUTES.iter().flat_map(|(names, value)| names.split(' ').map(|name| (name, *value))).collect()
    });
    BY_NAME.get(name).copied()
}

pub fn property(name: &str) -> Option<(Reach, Value)> {
    static BY_NAME: LazyLock<FxHashMap<&str, (Reach, Value)>> = LazyLock::new(|| {
        let rows = PROPERTIES.iter();
        rows.flat_map(|(names, reach, value)| names.split(' ').map(|name| (name, (*reach, *value)))).collect()
    });
    BY_NAME.get(name).copied()
}
